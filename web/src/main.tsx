import "./ui/base.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { about } from "./about";
import { ask, connection } from "./api";
import { App } from "./app";
import { messageOf, notify } from "./ui/notice";

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(messageOf(event.reason));
});

render(<App />, document.body);

effect(() => {
  void connection.value;
  void ask("about", {}).then((answer) => (about.value = answer));
});
