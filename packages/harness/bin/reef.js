#!/usr/bin/env node
// pnpm links a package's commands at install time, before dist/ exists, so the link points here.
// @boundaries-ignore dist/ is built from all the packages.
import '../../../dist/reef.js';
