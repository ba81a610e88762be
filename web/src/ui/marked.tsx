import "./marked.css";

/** A stretch of a written solution. kelpie's markSolution cuts the text into these. */
export interface Passage {
  text: string;
  /** What is wrong here, if anything is. */
  cause?: string;
  /** The moves that may be meant, as they would be written in this place. */
  meant?: string;
}

/** A written solution with each misprint marked at its place, and the causes below. */
export function MarkedSolution({ passages }: { passages: Passage[] }) {
  const faults = passages.filter(({ cause }) => cause);
  return (
    <div class="marked stack">
      <p class="written">
        {passages.map((passage) =>
          passage.cause ? (
            <>
              <mark title={passage.cause}>{passage.text}</mark>
              <sup>{faults.indexOf(passage) + 1}</sup>
              {passage.meant && <ins>{passage.meant}</ins>}
            </>
          ) : (
            passage.text
          ),
        )}
      </p>
      {faults.length > 0 && (
        <ol class="small">
          {faults.map(({ cause }) => (
            <li class="lines">{cause}</li>
          ))}
        </ol>
      )}
    </div>
  );
}
