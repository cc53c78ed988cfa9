"""Secrets in a case: taken out of its log text, and only pointed out in what its author wrote."""

from dataclasses import replace

from cases.content import CaseContent
from cases.logs.redaction import find_secrets, redact


def redacted(content: CaseContent) -> CaseContent:
    return replace(
        content,
        symptom=redact(content.symptom),
        log_excerpt=redact(content.log_excerpt),
        more_excerpts=[redact(excerpt) for excerpt in content.more_excerpts],
        counter_examples=[redact(example) for example in content.counter_examples],
    )


def unredacted_texts(content: CaseContent) -> dict[str, str]:
    """By field. Redaction could break a command or a link here, or spoil a placeholder."""
    return {
        "title": content.title,
        "root_cause": content.root_cause,
        "check": content.check,
        "fix": content.fix,
        "sources": "\n".join(content.sources),
        "reproduced_with": content.reproduced_with,
    }


def secret_warnings(content: CaseContent) -> list[str]:
    """They name each secret's kind but don't quote it, since they end up in CI logs."""
    texts = unredacted_texts(content)
    if not find_secrets("\n".join(texts.values())):  # most have none, and one scan is quicker
        return []
    return [
        f"{name}: may hold a secret ({', '.join(kinds)}), and this field is not redacted"
        for name, text in texts.items()
        if (kinds := sorted({secret.kind for secret in find_secrets(text)}))
    ]
