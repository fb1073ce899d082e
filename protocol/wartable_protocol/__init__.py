"""The wire format: typed messages, their validation and the two encodings.

docs/protocol.md is the contract. Python programs get these types through `wartable_client`.
"""
