import type { ReactNode } from "react";
import "./duck.css";

export type Pose = "idle" | "listening" | "thinking" | "speaking" | "asleep" | "puzzled" | "pleased";

interface DuckProps {
  readonly pose?: Pose;
  /** Its width in pixels. */
  readonly size?: number;
}

/** Decoration: whatever its pose shows is said in words beside it. */
export function Duck({ pose = "idle", size = 96 }: DuckProps): ReactNode {
  return (
    <svg className="duck" data-pose={pose} viewBox="0 0 128 104" width={size} aria-hidden="true">
      <ellipse className="duck-pond" cx="60" cy="89" rx="56" ry="11" />
      <g className="duck-float">
        <path
          className="duck-body"
          d="M13 48c7 7 17 9 28 7 9-2 17-4 27-4 17 0 29 8 29 21 0 14-13 20-38 20-33 0-48-15-50-41 0-4 2-5 4-3Z"
        />
        <path className="duck-wing" d="M33 66c9 2 17-3 26-2 7 1 10 5 8 10-2 6-10 8-17 7-8-1-14-6-17-15Z" />
        <g className="duck-head">
          <path className="duck-jaw" d="M90 41h16c0 5-7 8-17 7Z" />
          <path className="duck-body" d="M66 17c-3-4-2-8 1-10 0 3 2 5 4 6 1-3 3-4 6-4-2 2-2 5-1 8Z" />
          <circle className="duck-body" cx="72" cy="37" r="22" />
          <path className="duck-beak" d="M89 34c5-1 8 2 13 2 3 0 6-2 8-1 2 4-3 9-12 9-5 0-9 0-10-2-2-2-1-7 1-8Z" />
          <circle className="duck-cheek" cx="75" cy="44" r="4.5" />
          <Eye pose={pose} />
        </g>
      </g>
      <path className="duck-ripple" d="M17 90q7 4 14 1t14 1 14 0 14 0 14-1 14-1" />
      <g className="duck-sign">{SIGNS[pose]}</g>
    </svg>
  );
}

function Eye({ pose }: { readonly pose: Pose }): ReactNode {
  if (pose === "asleep") return <path className="duck-lid" d="M76 32q4 4 8 0" />;
  if (pose === "pleased") return <path className="duck-lid" d="M76 33q4-5 8 0" />;
  return (
    <g className="duck-eye">
      <circle cx="80" cy="31" r="3.4" />
      <circle cx="81.2" cy="29.8" r="1.1" fill="#fff" />
    </g>
  );
}

const SIGNS: Readonly<Partial<Record<Pose, ReactNode>>> = {
  listening: (
    <>
      <path d="M46 24q-5 8-2 17" />
      <path d="M38 19q-7 12-3 24" />
    </>
  ),
  thinking: (
    <>
      <circle cx="41" cy="29" r="1" />
      <circle cx="33" cy="21" r="2.5" />
      <circle cx="22" cy="11" r="4.5" />
    </>
  ),
  speaking: (
    <>
      <path d="M115 27l7-5" />
      <path d="M118 38h8" />
      <path d="M115 49l7 5" />
    </>
  ),
  asleep: (
    <>
      <path d="M101 19h6l-6 7h6" />
      <path d="M112 5h9l-9 10h9" />
    </>
  ),
  puzzled: <path d="M106 10c0-7 12-7 12 0 0 5-6 4-6 10m0 6v.1" />,
};
