import { describeHost } from "../../../test/support/host-suite/suite.ts";
import { htmlDocsHarness } from "../../../test/support/html-docs-harness.ts";

describeHost("HTML Docs, newer service", () => htmlDocsHarness("newer"));
describeHost("HTML Docs, older service", () => htmlDocsHarness("older"));
