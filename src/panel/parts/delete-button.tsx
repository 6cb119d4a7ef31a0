import { type ReactNode, useState } from "react";
import { type Problem, toProblem } from "../../contracts/errors.ts";
import { Banner } from "./banner.tsx";
import { Button } from "./button.tsx";
import { ProblemBanner } from "./problem-banner.tsx";

interface DeleteButtonProps {
  readonly label: string;
  readonly question: string;
  readonly onDelete: () => Promise<void>;
}

/** Asks once before something that cannot be undone. */
export function DeleteButton({ label, question, onDelete }: DeleteButtonProps): ReactNode {
  const [step, setStep] = useState<"idle" | "asking" | "deleting">("idle");
  const [problem, setProblem] = useState<Problem>();

  async function confirm(): Promise<void> {
    setStep("deleting");
    setProblem(await onDelete().then(() => undefined, toProblem));
    setStep("idle");
  }

  const answers = (
    <>
      <Button small look="danger" busy={step === "deleting"} onPress={confirm}>
        Delete for good
      </Button>
      <Button small data-landing onPress={() => setStep("idle")}>
        Keep
      </Button>
    </>
  );
  return (
    <div className="deletion" data-focus-scope>
      {step === "idle" ? (
        <Button small look="danger" icon="trash" data-landing onPress={() => setStep("asking")}>
          {label}
        </Button>
      ) : (
        <Banner tone="danger" actions={answers}>
          {question}
        </Banner>
      )}
      <ProblemBanner problem={problem} tone="danger" />
    </div>
  );
}
