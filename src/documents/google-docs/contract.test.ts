import { googleDocsHarness } from "../../../test/support/google-docs-harness.ts";
import { describeHost } from "../../../test/support/host-suite/suite.ts";

describeHost("Google Docs", googleDocsHarness);
