import { batch, useSignal } from "@preact/signals";
import { ask } from "../api";
import { Select } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { Drawing } from "../ui/drawing";
import { messageOf } from "../ui/notice";
import { ConditionPicker } from "../ui/rules/picker";
import { capital } from "../wording";
import { newGame, problem } from "../work/session";
import { draft, isDrafting, openings, plainDraft, proposal, revise } from "./draft";
import { FairyPieces, OptionControl } from "./options";
import { Players } from "./players";
import type { ListedGame } from "./routes";
import { games, match, opponent } from "./state";

/** The dialog offers the rules that were last chosen in it, if they are those of the open game. */
export function openNewGame(): void {
  batch(() => {
    if (match.value && match.value.game !== draft.value.game) draft.value = plainDraft(match.value.game);
    openings.value++;
    isDrafting.value = true;
  });
}

function FirstPosition({ listed }: { listed: ListedGame }) {
  const refusal = useSignal("");
  const takeProblem = async () => {
    try {
      draft.value = await ask("problemgame", { text: problem.value.text.value });
      refusal.value = "";
    } catch (error) {
      refusal.value = `The problem cannot be played: ${messageOf(error)}.`;
    }
  };
  return (
    <fieldset>
      <legend>First position</legend>
      <div class="bar">
        <input
          class="fen"
          aria-label="FEN"
          placeholder="The usual start, or paste a FEN"
          spellcheck={false}
          value={draft.value.fen}
          onInput={(event) => revise({ fen: event.currentTarget.value })}
        />
        <button onClick={takeProblem}>Take the problem from Compose</button>
      </div>
      <p class="fault" role="alert">
        {refusal.value || null}
      </p>
      {listed.options.some((option) => option.ofPosition) && (
        <details>
          <summary>What a FEN cannot say</summary>
          <div class="stack">
            {listed.options.map((option) => option.ofPosition && <OptionControl key={option.name} option={option} />)}
          </div>
        </details>
      )}
    </fieldset>
  );
}

function Preview() {
  const proposed = proposal.latest.value;
  if (proposal.error.value)
    return (
      <p class="fault" role="alert">
        {capital(proposal.error.value)}.
      </p>
    );
  return (
    <>
      {proposed && <Drawing svg={proposed.board} label="The first position" />}
      {proposed?.notes.map((note) => (
        <p class="quiet small">{capital(note)}</p>
      ))}
    </>
  );
}

export function NewGame() {
  const kelpie = useSignal(opponent.value);
  const all = games.latest.value?.games ?? [];
  const listed = all.find(({ name }) => name === draft.value.game);
  const close = () => (isDrafting.value = false);
  const start = () => {
    newGame({ ...proposal.answer.value!.match, opponent: kelpie.value });
    close();
  };
  if (!listed) return null;
  return (
    <Dialog title="New game" wide onClose={close}>
      <div class="new-game">
        <div class="stack">
          <label>
            Game
            <Select
              label="Game"
              items={all.map(({ name, title }) => ({ value: name, label: title }))}
              value={listed.name}
              onChange={(name) => (draft.value = plainDraft(name))}
            />
          </label>
          <p class="quiet">{listed.about}</p>
          {listed.options.map((option) => !option.ofPosition && <OptionControl key={option.name} option={option} />)}
          <Players opponent={kelpie.value} onChange={(side) => (kelpie.value = side)} />
          {listed.isChess && (
            <fieldset>
              <legend>Fairy conditions and pieces</legend>
              <ConditionPicker value={draft.value.condition} onChange={(condition) => revise({ condition })} />
              <FairyPieces />
            </fieldset>
          )}
          <FirstPosition listed={listed} />
        </div>
        <div class="stack">
          <Preview />
        </div>
      </div>
      <div class="bar start-game">
        <span class="wide quiet small">A game in progress stays in the list of your games.</span>
        <button class="primary" disabled={!proposal.answer.value} onClick={start}>
          Start the game
        </button>
      </div>
    </Dialog>
  );
}
