"""The entry point on Hugging Face Spaces. It is `s2s serve`, and takes the same options."""

import sys

if __name__ == "__main__":
    from s2s.cli import main

    main(["serve", *sys.argv[1:]])
