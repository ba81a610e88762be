import { setting } from "../../work/setting";
import { Intended } from "./intended";
import "./moves.css";
import { Workbench } from "./workbench";

const isGame = setting("moves.isGame", false, sessionStorage);

export function Moves() {
  return (
    <>
      <div class="joined" role="group" aria-label="What to play">
        <button aria-pressed={!isGame.value} onClick={() => (isGame.value = false)}>
          The intended solution
        </button>
        <button aria-pressed={isGame.value} onClick={() => (isGame.value = true)}>
          A new proof game
        </button>
      </div>
      {isGame.value ? <Workbench /> : <Intended />}
    </>
  );
}
