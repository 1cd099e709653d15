"""The window's way of importing a file: choosing it, previewing it and answering doubts."""
