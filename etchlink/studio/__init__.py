"""The studio: a local server, and the page on which a design is made.

    page ─► server ─► lanes ─► preview, files ─► the API

draft    a design as the page holds it: the keys of a design file, with the content of any file in place of its name
form     the controls, made from the tables of options
job      a function from a request to a reply. It runs in a worker process, where it can be stopped.
lane     a worker, and the jobs that wait for it

The server keeps no design of its own: every request brings all that it needs. The page keeps one draft
(page/state.js), and makes each request from it with one function (page/drafts.js).
"""
