import { killRepeatedly } from "../support/server-kills.ts";
import type { Soak } from "./run.ts";

const soak: Soak = () => killRepeatedly(50, 1);
export default soak;
