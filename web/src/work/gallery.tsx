import { Dialog } from "../ui/dialog";
import { ProblemCard } from "./card";
import { examples } from "./examples";
import { openSample } from "./session";

export function Gallery({ onClose }: { onClose(): void }) {
  const open = (text: string) => {
    openSample(text);
    onClose();
  };
  return (
    <Dialog title="Examples" wide onClose={onClose}>
      <ul class="cards">
        {Object.entries(examples).map(([genre, text]) => (
          <ProblemCard title={genre} text={text} onOpen={() => open(text)} />
        ))}
      </ul>
    </Dialog>
  );
}
