export const root: string;
export function stampBuild(): void;
