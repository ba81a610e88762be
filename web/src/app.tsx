import { about } from "./about";
import { CollectionView } from "./collection/view";
import { ComposeView } from "./compose/view";
import { PlayView } from "./play/view";
import { Notice } from "./ui/notice";
import { view, type View } from "./work/session";

const views = { Compose: ComposeView, Collection: CollectionView, Play: PlayView };

export function App() {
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
        <span class="quiet">{about.value.program}</span>
      </header>
      <Notice />
      <main>
        <Shown />
      </main>
    </>
  );
}
