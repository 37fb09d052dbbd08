// The exercises that run in the page.
