"""The Game: Face to Face, by Steffen Benndorf and Reinhard Staupe (NSV). Unofficial."""
