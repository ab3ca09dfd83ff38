interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** Every item of a list that is short enough to show whole. */
export async function allPages<Item>(
  fetch: (query: { limit: number; cursor?: string }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await fetch({ limit: 500, cursor });
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return items;
}
