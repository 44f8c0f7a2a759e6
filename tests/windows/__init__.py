"""Tests of what differs on Microsoft Windows, and the means to run every test under Wine."""
