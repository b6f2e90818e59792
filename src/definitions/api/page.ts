import * as z from 'zod';

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export const pageSchema = <Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> =>
  z.object({ items: z.array(item), next: z.string().nullable().describe('The cursor of the next page.') });
