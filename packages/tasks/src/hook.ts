export { taskOfCheckout } from "./checkout-task.ts";
export { touchHeartbeat } from "./heartbeat.ts";
export { isTaskId, PROGRESS_MARKERS, TASK_MARKERS, taskFiles } from "./task-files.ts";
