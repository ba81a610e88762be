import { counted } from "../wording";

const mostShown = 200;

/** What a file or a format could not keep. */
export function Losses({ title, lost }: { title: string; lost: string[] }) {
  if (lost.length === 0) return null;
  return (
    <details class="losses" open={lost.length <= 5}>
      <summary>
        {title} ({counted(lost.length, "note")})
      </summary>
      <ul class="small" tabIndex={0}>
        {lost.slice(0, mostShown).map((what) => (
          <li>{what}</li>
        ))}
        {lost.length > mostShown && <li>and {lost.length - mostShown} more</li>}
      </ul>
    </details>
  );
}
