// What the page reads of the API's accounts.

/** A token, as the API lists it. */
interface Key {
  id: string;
  label: string | null;
  created_at: string;
  current: boolean;
  scopes: string[];
  expires_at: string | null;
  last_used_at: string | null;
  session: boolean;
  application: { name: string; origin: string | null } | null;
}

interface Access {
  token: Key;
  has_password: boolean;
}

/** What a form's inputs hold, by their names. */
type Fields = Record<string, string>;

/** Sends a form. If it is refused, this gives the function that words why. */
type Send = (fields: Fields) => Promise<(() => string) | undefined>;
