import { useSignal, useSignalEffect } from "@preact/signals";
import { askInEffect } from "../../query";
import { messageOf } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { capital, sentence } from "../../wording";
import { intendedProblem } from "../report/inquiry";
import { reading } from "../state";
import { ChoicesOf } from "./choices";
import { Finds } from "./finds";
import { goal, quests, type Goal, type Offer } from "./state";
import "./search.css";

const purposes: Record<Goal, string> = {
  repairs: "Finds sound versions of an unsound problem that keep the intended solution.",
  settings: "Finds the sound settings of a scheme that have the fewest units. A missing king is always placed.",
  twins: "Finds the changes to the diagram that give one more sound twin, with new play.",
  conditions: "Finds the fairy conditions under which the position is sound.",
};

/** Asks what there is to choose from. The last offer stays until the next has come, so that nothing flickers. */
function useOffer() {
  const state = useSignal<{ offer?: Offer; fault?: string }>({});
  useSignalEffect(() => {
    if (intendedProblem.value === undefined) return;
    return askInEffect(
      "searchChoices",
      { text: reading.peek()!.text },
      (offer) => (state.value = { offer }),
      (error) => (state.value = { fault: messageOf(error) }),
    );
  });
  return state.value;
}

export function Search() {
  const { offer, fault } = useOffer();
  const quest = quests[goal.value as Goal] ?? quests.repairs;
  const isCurrent = quest.isCurrent.value;
  const error = quest.job.error.value;
  return (
    <>
      <div class="search-goals joined" role="radiogroup" aria-label="Search for">
        {Object.values(quests).map((one) => (
          <label>
            <input type="radio" name="goal" checked={one === quest} onChange={() => (goal.value = one.goal)} />
            {capital(one.goal)}
          </label>
        ))}
      </div>
      <p class="quiet">{purposes[quest.goal]}</p>
      <p class="fault">{sentence(fault)}</p>
      {offer && (
        <>
          <ChoicesOf key={quest.goal} quest={quest} offer={offer} />
          <div class="bar">
            <button
              class="primary"
              disabled={quest.goal === "repairs" && !offer.solution}
              onClick={() => quest.start(offer)}
            >
              Find {quest.goal}
            </button>
          </div>
        </>
      )}
      {isCurrent && !error && <Progress job={quest.job} />}
      {isCurrent && error && (
        <p class="fault" role="status">
          {sentence(error)}
        </p>
      )}
      {isCurrent && <Finds key={quest.job.id.value} quest={quest} />}
    </>
  );
}
