import "./ui/base.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { about } from "./about";
import { App } from "./app";
import { askInEffect } from "./query";
import { notifyError } from "./ui/notice";

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notifyError(event.reason);
});

render(<App />, document.body);

effect(() => askInEffect("about", {}, (answer) => (about.value = answer)));
