// `ctxkit install` writes this file anew, with the real paths.
export default { executable: 'ctxkit', commands: '', home: '' };
