"""The language model as the judge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from connectary.encoder import CachedEncoder
from connectary.judge.gaps import has_both_clauses
from connectary.judge.head import Head, head_for
from connectary.judge.scoring import encode_by_form, score_candidates
from connectary.judge.verdicts import Verdict
from connectary.lexicon.sense_list import listed_senses
from connectary.lexicon.uses import Use
from connectary.progress import Progress, silent


@dataclass(frozen=True)
class ModelJudge:
    """Judges the uses that have both clauses, of the forms that are listed or in `senses`."""

    encoder: CachedEncoder
    senses: Mapping[str, Mapping[str, float]]
    progress: Progress = silent
    head: Head | None = None  # by default the shipped one

    def verdicts(self, uses: Sequence[Use]) -> dict[str, Verdict]:
        head = head_for(self.encoder.name, self.head)
        by_form: dict[str, list[Use]] = {}
        for use in uses:
            if (use.form in listed_senses() or self.senses.get(use.form)) and has_both_clauses(use):
                by_form.setdefault(use.form, []).append(use)
        judged = {}
        for form, gaps in encode_by_form(by_form, self.encoder, self.progress).items():
            log_p = head.log_probability(gaps)
            scores = score_candidates(head, by_form[form], self.senses.get(form, {}), gaps, log_p)
            for row, use in enumerate(by_form[form]):
                best = [head.candidates[i] for i in scores.ranking(row) if scores.keeps[row, i]]
                sense, probability, _ = scores.choice(row)
                judged[use.id] = Verdict(sense, tuple(b for b in best if b != form), probability)
        return judged
