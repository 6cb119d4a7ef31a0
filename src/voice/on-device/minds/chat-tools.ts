import type { ToolSpec } from "../../../session/tools/tool.ts";

const BOUNDS = new Set(["minLength", "maxLength", "minimum", "maximum", "additionalProperties"]);

/**
 * llama.cpp, and so LM Studio, compiles the tools into a grammar, and fails the whole request over a large bound
 * or an object that can hold nothing. The tools check their own input, and a small context is glad of the room.
 */
export function forLocalModel(spec: ToolSpec): ToolSpec {
  const unbounded = JSON.stringify(spec.parameters, (key, value: unknown) => (BOUNDS.has(key) ? undefined : value));
  const parameters: ToolSpec["parameters"] = JSON.parse(unbounded);
  const takesNothing = Object.keys(parameters.properties ?? {}).length === 0;
  return { ...spec, parameters: takesNothing ? { ...parameters, additionalProperties: true } : parameters };
}
