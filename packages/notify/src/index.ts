export { type Delivery, deliverWaiting, sendMessage, tryChannels } from "./deliver.ts";
export { type Message, queueMessages } from "./queue.ts";
export { secretMasker } from "./secrets.ts";
