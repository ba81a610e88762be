import { signal } from "@preact/signals";
import { Tabs } from "../ui/tabs";
import { gameTitle } from "../work/list";
import { game } from "../work/session";
import { DocumentBar } from "../work/toolbar";
import { isDrafting } from "./draft";
import { Endings } from "./endings";
import { NewGame, openNewGame } from "./new";
import { Position } from "./position";
import { Rules } from "./rules";
import { Moves } from "./score";
import "./play.css";

const panels = { Moves, Rules, Endings };
const chosen = signal("Moves");

export function PlayView() {
  const open = game.value?.content.value;
  return (
    <div class="stack play">
      <div class="bar toolbar">
        <h2 class="wide">{open && (open.name ?? [gameTitle(open.game), open.condition].filter(Boolean).join(", "))}</h2>
        <button class="primary" onClick={openNewGame}>
          New game
        </button>
        <DocumentBar kind="game" />
      </div>
      <div class="game-desk">
        <Position />
        <Tabs label="The game" panels={panels} chosen={chosen} />
      </div>
      {isDrafting.value && <NewGame />}
    </div>
  );
}
