// Creates a player, reads a typed error and wins a deal: node play.js [server address]

import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

type Problem = components["schemas"]["Problem"];
// A deal also comes as text, which this program never asks for.
type Json = "application/json" | "application/problem+json";

function answer<T>({ data, error }: { data?: T; error?: Problem }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const baseUrl = process.argv[2] ?? "http://localhost:8000";

const guest = createClient<paths, Json>({ baseUrl });
const player = answer(await guest.POST("/v1/players", { body: { name: "TypeScript" } }));
const headers = { Authorization: `Bearer ${player.token}` };
const api = createClient<paths, Json>({ baseUrl, headers });

const order = { game: "castles-in-spain", winnable: true };
let deal = answer(await api.POST("/v1/deals", { body: order }));
const path = { id: deal.id };

const { error } = await api.POST("/v1/deals/{id}/undo", { params: { path }, body: {} });
console.log(`${error?.code}: ${error?.detail}`);

const analysis = answer(await api.POST("/v1/deals/{id}/analysis", { params: { path }, body: {} }));
for (const move of analysis.solution ?? []) {
  const params = { path, header: { "Idempotency-Key": randomUUID() } };
  const body = { move, version: deal.version };
  deal = answer(await api.POST("/v1/deals/{id}/moves", { params, body }));
}
console.log(`${player.name} ${deal.status}`);
