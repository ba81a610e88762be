/** The verdicts of a test with their meanings, the worst first. */
export const meanings = new Map([
  ["refused", "kelpie cannot test this problem."],
  ["illegal", "The position cannot arise in a game."],
  ["unsolvable", "The problem cannot be solved as intended."],
  ["short solution", "The problem can be solved in fewer moves."],
  ["cooked", "There is a solution that is not intended."],
  ["dual", "The intended play can continue in another way."],
  ["doubtful", "An engine's scores show a fault, but there is no proof."],
  ["not finished", "No fault is proved, and neither is soundness."],
  ["unread", "Some of the written solution was not understood."],
  ["misprint", "The problem is sound, but its written solution has a mistake."],
  ["likely sound", "No fault was found, but there is no proof."],
  ["sound", "A complete search found no fault."],
  ["untested", "The problem has not been tested as it now stands."],
]);

const tones = {
  good: ["sound", "needed", "none", "legal", "possible", "alive"],
  bad: ["refused", "illegal", "unsolvable", "short solution", "cooked", "impossible", "dead", "not as stipulated"],
  neutral: ["untested", "not tested", "not judged", "used", "not used"],
};

/** A verdict, or another short answer, in the colour of its kind. All that is in doubt has the same. */
export function Badge({ word, lead }: { word: string; lead?: string }) {
  const tone = Object.entries(tones).find(([, words]) => words.includes(word))?.[0] ?? "doubt";
  return (
    <span class={`badge ${tone}`} title={meanings.get(word)}>
      {lead ? `${lead} ${word}` : word}
    </span>
  );
}
