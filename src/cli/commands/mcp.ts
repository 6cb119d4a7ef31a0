import type { Command } from "commander";
import { serveMcp } from "../../agents/mcp.ts";
import { VERSION } from "../installation.ts";

export function define(command: Command): void {
  command.action(() => serveMcp(VERSION));
}
