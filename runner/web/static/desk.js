// Starts the desk. The server makes each screen; these scripts add the keyboard, and save what is decided.
import "./keys.js";
import { startForms } from "./forms.js";
import { startHome } from "./home.js";
import { notice, say } from "./messages.js";
import { startPicker } from "./picker.js";
import { decide, isSaving, sendLeftovers, watchServer } from "./saving.js";
import { actions, here, screen, show, startScreens, whileWaiting } from "./screens.js";
import { startStudent } from "./student.js";
import { startWall } from "./wall.js";
import { startWritten } from "./written.js";

const STARTS = { home: startHome, readings: startWall, written: startWritten, student: startStudent };

/** Undoes or redoes, and shows the answers that this changed. */
async function takeBack(does) {
  const reply = await whileWaiting(decide({ does }));
  (reply.ok ? say : notice)(reply.said);
  await show((screen().dataset.screen !== "student" && reply.address) || here());
}

startScreens(() => {
  actions.undo = () => takeBack("undo");
  actions.redo = () => takeBack("redo");
  actions.close = button => button.closest("dialog").close();
  startForms();
  startPicker();
  STARTS[screen().dataset.screen]?.();
});
addEventListener("beforeunload", event => isSaving() && event.preventDefault());
watchServer();
if (sendLeftovers()) show(location.href);
