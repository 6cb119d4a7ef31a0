import { describeHost } from "../../../test/support/host-suite/suite.ts";
import { markdownHarness } from "../../../test/support/markdown-harness.ts";

describeHost("a Markdown file", markdownHarness);
