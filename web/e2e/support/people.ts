import { expect, type Page } from "@playwright/test";

/** A user of the console. `Installation.addUser` creates one. */
export interface Person {
  name: string;
  email: string;
  password: string;
  role: "admin" | "supervisor" | "attendant";
}

/** "Ana Souza" logs in as ana@flowai.example. */
export function person(name: string, role: Person["role"] = "attendant"): Person {
  return { name, role, email: `${name.split(" ")[0]?.toLowerCase()}@flowai.example`, password: "seven quiet lanterns" };
}

/** Opens an address of the console, by way of its log-in page. */
export async function logIn(page: Page, url: string, { email, password }: Person): Promise<void> {
  await page.goto(url);
  await page.locator("input[autocomplete=username]").fill(email);
  const field = page.locator("input[autocomplete=current-password]");
  await field.fill(password);
  await field.press("Enter");
  await expect(page).not.toHaveURL(/\/login/);
}

/** Calls the API as whoever is logged in on the page, and gives the answer. A refusal fails the test. */
export async function callAPI<Answer>(page: Page, method: string, path: string, data?: object): Promise<Answer> {
  const response = await page.request.fetch(new URL(`/api/v1${path}`, page.url()).href, { method, data });
  const body = await response.text();
  expect(response.ok(), `${method} ${path}: ${body}`).toBe(true);
  return JSON.parse(body || "null");
}
