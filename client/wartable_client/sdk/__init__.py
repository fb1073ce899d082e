"""The SDK. Its public names are those that `wartable_client` exports."""
