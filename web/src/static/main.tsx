// The page of the static build. It loads kelpie, and then shows the same app as the server does.

import "../ui/base.css";
import "./static.css";
import { render } from "preact";
import { ask, setTransport } from "../api";
import { messageOf } from "../ui/notice";
import { Limits } from "./limits";
import { loadModule } from "./module";
import { workerTransport } from "./transport";

/** The build gives these. */
declare const built: { module: string; moduleBytes: number; worker: string };

const loading = document.querySelector("#loading")!;
const progress = loading.querySelector("progress")!;

function Failure({ cause }: { cause: string }) {
  return (
    <>
      <h1>kelpie</h1>
      <p role="alert">kelpie could not be loaded. Your stored work is kept.</p>
      <p class="quiet">{cause}</p>
      <button class="primary" onClick={() => location.reload()}>
        Try again
      </button>
    </>
  );
}

async function startKelpie(): Promise<void> {
  const module = await loadModule(built.module, (bytes) => (progress.value = bytes / built.moduleBytes));
  setTransport(workerTransport(module, new URL(built.worker, location.href).href));
  await ask("about", {});
}

async function showApp(): Promise<void> {
  loading.remove();
  await import("../main");
  render(<Limits />, document.body.appendChild(document.createElement("footer")));
}

function showFailure(error: unknown): void {
  loading.replaceChildren();
  render(<Failure cause={messageOf(error)} />, loading);
}

loading.querySelector("#needs")!.remove();
await startKelpie().then(showApp, showFailure);
