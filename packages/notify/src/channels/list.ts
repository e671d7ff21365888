import type { ChannelConfig } from "@anu/gate-config";
import type { Channel, ConfigOf } from "../channel.ts";
import { alertmanager } from "./alertmanager.ts";
import { command } from "./command.ts";
import { slack } from "./slack.ts";
import { telegram } from "./telegram.ts";

type Kind = ChannelConfig["kind"];

const CHANNELS: { [K in Kind]: (config: ConfigOf<K>) => Channel } = {
  telegram,
  slack,
  alertmanager,
  command,
};

/** A channel with the name of its outbox. */
export type NamedChannel = Channel & { name: string };

/** Sets up the channel that an entry of `notify` describes. */
export function openChannel<K extends Kind>(config: ConfigOf<K> & { kind: K }): NamedChannel {
  return { name: config.name ?? config.kind, ...CHANNELS[config.kind](config) };
}
