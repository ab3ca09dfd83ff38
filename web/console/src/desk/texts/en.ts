export const en = { title: "Desk" } as const;
