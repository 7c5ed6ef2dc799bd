"""The entry point on Hugging Face Spaces. It serves the same page as `s2s serve`."""

if __name__ == "__main__":
    from s2s.cli import main

    main(["serve"])
