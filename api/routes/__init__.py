"""One thin blueprint per resource. A view's name is its `operationId` in the spec."""

from api.routes import deals, docs, games, health, play, players, solver, table

BLUEPRINTS = (
    games.routes,
    deals.routes,
    play.routes,
    solver.routes,
    players.routes,
    health.routes,
    docs.routes,
    table.routes,
)
