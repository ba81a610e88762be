import { useEffect } from "preact/hooks";
import { about } from "./about";
import { isReconnecting } from "./api";
import { CollectionView } from "./collection/view";
import { ComposeView } from "./compose/view";
import { PlayView } from "./play/view";
import { keepFocus } from "./ui/focus";
import { Notice } from "./ui/notice";
import { isRefused } from "./work/library";
import { view, type View } from "./work/session";

const views = { Compose: ComposeView, Collection: CollectionView, Play: PlayView };

export function App() {
  useEffect(keepFocus, []);
  const Shown = views[view.value];
  return (
    <>
      <header>
        <h1>kelpie</h1>
        <nav>
          {(Object.keys(views) as View[]).map((name) => (
            <button aria-current={name === view.value ? "page" : undefined} onClick={() => (view.value = name)}>
              {name}
            </button>
          ))}
        </nav>
        <span class="quiet program">{about.value.program}</span>
      </header>
      <Troubles />
      <Notice />
      <main>
        <Shown />
      </main>
    </>
  );
}

/** What is wrong for as long as it lasts. */
function Troubles() {
  return (
    <div id="troubles" role="status">
      {isReconnecting.value && (
        <p>
          <strong>Reconnecting…</strong> kelpie does not answer, so the board and the solution may lag behind. The page
          catches up as soon as kelpie runs again.
        </p>
      )}
      {isRefused.value && (
        <p>
          <strong>The browser will not store your work.</strong> You can go on, but before you close this tab, save your
          collections and games as files, and copy the links of your problems.
        </p>
      )}
    </div>
  );
}
