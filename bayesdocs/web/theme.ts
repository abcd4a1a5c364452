export function startTheme(): void {}
