/** Says what the static build cannot do. */
export function Limits() {
  return (
    <details class="limits">
      <summary>kelpie is running in your browser. Some jobs need the installed program.</summary>
      <p>Nothing that you enter leaves this device. You need the installed program for:</p>
      <ul>
        <li>studies that take a chess engine or Syzygy files to judge;</li>
        <li>long tests that are saved as they go, so that they can be resumed;</li>
        <li>large endgame tables, and searches that need much memory or all the speed of your computer.</li>
      </ul>
      <p>This page and the installed program do not share your work. To take it along, save it as a file.</p>
    </details>
  );
}
