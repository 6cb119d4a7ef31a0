import { expect, it } from "vitest";
import { fileFilter } from "./filter.ts";

const filter = fileFilter(
  ["plans/budget.md", "plans/Q3 Plan.md", "Résumé.md", "c++ (old).md"].map((name) => ({ name })),
);

it.each([
  ["", ["plans/budget.md", "plans/Q3 Plan.md", "Résumé.md", "c++ (old).md"]],
  ["plan", ["plans/Q3 Plan.md", "plans/budget.md"]],
  ["  BUDGET plans ", ["plans/budget.md"]],
  ["resume", ["Résumé.md"]],
  ["c++ (", ["c++ (old).md"]],
  [".*", []],
])("filters by %j", (query, names) => {
  expect(filter(query).map(({ name }) => name)).toEqual(names);
});
