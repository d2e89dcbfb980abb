// All that is loaded only once there is something to watch.
export { LiveDialog } from "./LiveDialog";
export { Preview } from "./Preview";
