"""How a route reaches the services of its app."""

from flask import current_app

from api.services.bundle import Services

EXTENSION = "solitaire"


def services() -> Services:
    bundle: Services = current_app.extensions[EXTENSION]
    return bundle
