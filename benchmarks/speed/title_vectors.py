"""Gives each case its title's vector, which is far quicker to make than its whole prose's."""

import django


def main() -> None:
    django.setup()
    from cases.models import Case, Embedding
    from cases.services.catalog import embedder
    from cases.services.revisions import batches

    model = embedder()
    if not model:
        raise SystemExit("The model has not been fetched.")
    for batch in batches(Case.objects.values_list("pk", "revision", "title")):
        Embedding.objects.bulk_create(
            Embedding(
                case_id=pk, revision=revision, model=model.name, vector=model.embed(title).tobytes()
            )
            for pk, revision, title in batch
        )


if __name__ == "__main__":
    main()
