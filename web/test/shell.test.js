import { press, review, sees, visit } from "./harness.js";

visit("the views can be chosen", async (page) => {
  await review(page, "first visit");
  await press(page, "Play");
  await sees(page, "Play", "nav [aria-current]");
});
