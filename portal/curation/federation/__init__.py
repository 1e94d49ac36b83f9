"""All of Ergo's outward traffic: harvesting repositories and checking links."""
