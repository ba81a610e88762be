import "./ui/base.css";
import { render } from "preact";
import { about } from "./about";
import { ask } from "./api";
import { App } from "./app";
import { messageOf, notify } from "./ui/notice";

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(messageOf(event.reason));
});

render(<App />, document.body);
about.value = await ask("about", {});
