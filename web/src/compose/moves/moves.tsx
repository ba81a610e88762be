import { setting } from "../../work/setting";
import { needingMen } from "../empty";
import { Intended } from "./intended";
import { Workbench } from "./workbench";
import "./moves.css";

const isGame = setting("moves.isGame", false, sessionStorage);
const IntendedMoves = needingMen(Intended);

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
      {isGame.value ? <Workbench /> : <IntendedMoves />}
    </>
  );
}
