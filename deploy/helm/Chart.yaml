apiVersion: v2
name: kogut
description: One monitoring app for a web team
version: 0.1.0
