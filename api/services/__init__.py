"""Load, apply, save. Services know neither Flask nor any one store."""
