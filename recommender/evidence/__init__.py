"""One module per method. Each proposes candidates, finds evidence about pairs, or both."""

from recommender.evidence import fit, likeness, peers, popularity, sequence, standing, subjects

METHODS = tuple(
    module.METHOD for module in (standing, fit, subjects, likeness, peers, sequence, popularity)
)
PREMISES = {name: scale for method in METHODS for name, scale in method.premises.items()}
