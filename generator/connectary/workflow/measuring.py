"""The second step of a build: measures a work folder's uses, and adds any reference's numbers."""

from contextlib import suppress
from functools import cached_property

from connectary.files.errors import ConnectaryError
from connectary.learn.evidence import Evidence
from connectary.learn.judge import Judge
from connectary.learn.measurements import SUMMARY, Measurements
from connectary.learn.measurer import Measurer
from connectary.learn.substitution import MODEL_USES
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.vocabulary import MIN_USES
from connectary.workflow.reference import reference_of
from connectary.workflow.work import WorkFolder

SLIGHT = 0.25  # a share of the reference's uses of a connective that would hardly change it


class MinedFolder:
    """A work folder as its last mining left it. Its store, recipe and reference are read once."""

    def __init__(self, work: WorkFolder) -> None:
        self.work, self.store = work, work.store()
        self.recipe, self.reference = work.recipe(), reference_of(work)

    @property
    def tries_substitutes(self) -> bool:
        """Whether to run the substitution test on the work folder's own uses.

        It is not run if the reference lacks it, since only the few connectives tested here would
        then get predictions.
        """
        reference = self.reference
        return self.recipe.model and (not reference or bool(reference.measurements.substitution))

    @cached_property
    def is_too_small_to_pool(self) -> bool:
        """Whether the corpus, such as a few essays, would hardly change the shipped predictions.

        That is so unless a connective has enough uses here to be predicted, and they would add over
        a quarter to the reference's. A connective that the user has added is always pooled.
        """
        if self.recipe.starter or not (self.reference and self.reference.is_shipped):
            return False
        own, theirs = self.store.manifest.uses, self.reference.measurements.uses
        return own.keys() <= load_inventory().keys() and all(
            n < MIN_USES or n <= SLIGHT * theirs.get(form, 0) for form, n in own.items()
        )

    def measure(self, judge: Judge) -> None:
        """Bring the stored measurements up to date. The caller holds the folder's lock."""
        store, recipe, forms = self.store, self.recipe, self.store.forms
        if recipe.starter and self.reference:
            # The reference has the numbers, so only the forms that the user added are measured.
            known = {*load_inventory(), *self.reference.manifest.corpus.inventory}
            forms = [form for form in forms if form not in known]
        tried = self.tries_substitutes and not self.is_too_small_to_pool
        measurer = Measurer(judge, tried, recipe.model_uses or MODEL_USES)
        with suppress(ConnectaryError):  # what is missing or damaged is measured again
            stored = Measurements.load(self.work.measurements)
            fresh = stored.summary.fingerprint == measurer.fingerprint(store, recipe.name)
            if fresh and set(stored.profiles.forms) == set(forms):
                return
        measurer.measure(store, recipe.name, forms).save(self.work.measurements)

    @cached_property
    def own_measurements(self) -> Measurements:
        """Those that `measure` stored."""
        folder = self.work.measurements
        own = Measurements.load(folder) if (folder / SUMMARY).is_file() else None
        if own is None or not own.summary.fingerprint.startswith(self.store.manifest.fingerprint):
            raise ConnectaryError(
                f'The last run in "{self.work.path}" did not finish. '
                'Run "connectary learn" to go on.'
            )
        return own

    @cached_property
    def measurements(self) -> Measurements:
        """Those to learn from: the folder's own, combined with any reference's.

        A user's corpus is pooled with the reference, unless it is too small to matter. The starter
        corpus supplies only the connectives that the reference lacks.
        """
        own = self.own_measurements
        if self.reference is None:
            return own
        theirs = self.reference.measurements
        if self.recipe.starter:
            return theirs.extended(own) if own.profiles.forms else theirs
        return theirs if self.is_too_small_to_pool else own.pooled(theirs)


def evidence_of(work: WorkFolder) -> Evidence:
    """The input for learning, for the connectives that were last mined."""
    mined = MinedFolder(work)
    return mined.measurements.evidence(mined.store.manifest.inventory)
